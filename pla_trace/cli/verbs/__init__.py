"""One module for each verb, with a function `run`. Only the verb in use is loaded."""
