# Requests and their fields, comparisons and searches.
