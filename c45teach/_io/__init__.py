"""Tables coming in: from files, from pasted text, and from pandas."""
