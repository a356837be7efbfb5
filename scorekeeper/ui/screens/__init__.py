"""One module a screen: a function from the page's state to its controls."""
