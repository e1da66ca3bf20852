"""The least that a move can cost on this stack: lock a row, insert one, send 3 KB to a group.

Only its own settings module installs this app. The server, middleware, database and channel
layer are the product's.
"""
