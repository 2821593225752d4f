"""Values to text: the prompt, fixed messages and `!info`, in each locale."""
