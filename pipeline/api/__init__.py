"""The functions that ``import newsprep`` gives. Each imports what is slow when it is called."""
