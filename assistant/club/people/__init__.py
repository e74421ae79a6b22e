"""Who is who, and what a player may be sent."""
