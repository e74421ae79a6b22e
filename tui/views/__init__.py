"""Rich renderables that the app and the command line share.

Users' text only ever enters them as `Text`, so it is never read as markup.
"""
