"""What the app and the command line both show, nearly all of it as Rich renderables.

Users' text only ever enters them as `Text`, so it is never read as markup.
"""
