"""What a club's Discord server remembers. Times are whole seconds since 1970.

Call whatever writes inside `writing`.
"""
