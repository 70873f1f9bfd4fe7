"""The pages of an elimination bracket, and of play-offs."""
