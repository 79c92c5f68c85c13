"""Which articles share their text, and who published first. Nothing here knows of Beam."""
