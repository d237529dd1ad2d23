"""Shigeto, Shimbo and Matsumoto: sparsification against hubs."""
