"""What is known of a pair or player, and what directors decide."""
