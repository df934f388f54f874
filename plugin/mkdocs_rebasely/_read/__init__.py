"""Files, git and code in; the model out. What is wrong with the input becomes a finding."""
