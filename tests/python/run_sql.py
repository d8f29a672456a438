"""Runs each list of statements on standard input in a new DuckDB, and prints any error of each."""

import json
import sys

import duckdb


def error_of(statements):
    try:
        with duckdb.connect(config={"autoinstall_known_extensions": False}) as database:
            for statement in statements:
                database.execute(statement)
    except duckdb.Error as error:
        return str(error)
    return None


print(json.dumps([error_of(statements) for statements in json.load(sys.stdin)]))
