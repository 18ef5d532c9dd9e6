"""Where problems go. Each target knows the model and no family."""
