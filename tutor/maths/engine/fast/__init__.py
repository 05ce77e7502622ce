"""The fast arithmetic: whole integer columns, as exact as sympy."""
