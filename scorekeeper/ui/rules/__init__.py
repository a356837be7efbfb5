"""The rules of a box: finding, changing and explaining them."""
