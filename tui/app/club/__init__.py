"""The director's screens. Suspicion shows here and nowhere else in the app."""
