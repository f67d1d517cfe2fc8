"""The controls behind `live`: a model of each kind, and the widgets that a notebook shows."""
