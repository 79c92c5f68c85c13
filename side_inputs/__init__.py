"""What stages know of the world: publishers, countries, word lists, models and lookups."""
