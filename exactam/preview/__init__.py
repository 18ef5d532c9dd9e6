"""Problems in a browser on this machine, with the HTML and marking of PrairieLearn."""
