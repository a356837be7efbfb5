"""Reads other people's tables of scores. `reader` runs three steps:

1. `load` the cells, with `notes` and `workbooks`;
2. find the `tables`, and give their `columns` roles;
3. read the `lines`, check the `totals`, and make the `games`.
"""
