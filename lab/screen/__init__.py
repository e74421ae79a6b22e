"""Training the collusion screen, and measuring its false alarms and its power."""
