"""Lists while they are being changed, and the one way of fitting a list to a number of points."""
