"""The REST service: FANDANGO's routes, newsprep's own, and a page to try them."""
