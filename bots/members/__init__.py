"""What every member may do. Nothing here may import anything that holds suspicion."""
