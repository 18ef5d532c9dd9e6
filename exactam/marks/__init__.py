"""After the exam: from responses on paper to scores, a gradebook and a report."""
