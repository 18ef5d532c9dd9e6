"""Small neural networks: the forward pass, backpropagation, gradient descent and softmax."""
