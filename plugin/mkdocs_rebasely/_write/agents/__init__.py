"""Answers to the questions that the MCP server and `context` take."""
