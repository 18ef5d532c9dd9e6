"""Hidden Markov models: paths, filtering and the Viterbi algorithm."""
