"""What people read: case files, blind files and digests."""
