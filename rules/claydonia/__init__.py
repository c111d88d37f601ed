"""Claydonia Revised, by the University of Oregon Gaming Club, after Clay-O-Rama by David "Zeb" Cook."""
