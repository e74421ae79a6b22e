"""What managers, directors and the conduct role may do. Every answer is private."""
