"""Views authorise, validate a form, call an action and respond."""
