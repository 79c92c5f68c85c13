"""Trains the models that users can retrain on their own corrections."""
