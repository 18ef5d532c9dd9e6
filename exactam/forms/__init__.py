"""What every form shares: how it is declared, sampled, given choices and finished."""
