"""Frozen values that say what a knowledge base holds. Nothing here touches a disk."""
