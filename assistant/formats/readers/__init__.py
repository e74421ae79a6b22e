"""A reader has a `SIGN` that shows near the top of its files, and `read(document)`.

It is used only once `recognition._formats` lists it. The modules without a `SIGN` help the readers.
"""
