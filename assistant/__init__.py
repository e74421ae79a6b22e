"""The Kibitz engine."""
