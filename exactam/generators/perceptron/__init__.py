"""Linear classifiers: the perceptron rule, decision boundaries and separability."""
