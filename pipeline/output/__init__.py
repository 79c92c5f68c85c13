"""How finished records are written: dialects, discards and failures."""
