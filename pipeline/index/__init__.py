"""Writes articles to a search index: Elasticsearch or OpenSearch."""
