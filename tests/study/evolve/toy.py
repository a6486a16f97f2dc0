"""A noisy objective in stream mode, with its best at x = 0.3, y = 0.6.

It prints the Python expression that it is given, of the row's columns. Files in its folder steer
it without changing any answer: while `hold` exists, each call from the one numbered there waits;
while `stick` exists, the first process to notice waits. Each call adds a line to calls.log.
"""
import csv
import os
import random
import sys
import time


def number(text):
    try:
        return float(text)
    except ValueError:
        return text


def wait_while(name):
    while os.path.exists(name):
        time.sleep(0.01)


def obey_files(row):
    with open("calls.log", "a") as log:
        print(os.getpid(), os.getppid(), row["seed"], file=log)
    try:
        with open("hold") as hold, open("calls.log") as log:
            if len(log.readlines()) >= int(hold.read()):
                wait_while("hold")
    except FileNotFoundError:
        pass
    if os.path.exists("stick"):
        try:
            os.mkdir("stuck")
        except FileExistsError:
            return
        wait_while("stick")


def main():
    expression = compile(sys.argv[1], "expression", "eval")
    for row in csv.DictReader(sys.stdin):
        obey_files(row)
        names = {key: number(text) for key, text in row.items()}
        names["noise"] = random.Random(repr(row)).gauss(0, 0.01)
        names["bowl"] = 1 - (names["x"] - 0.3) ** 2 - (names["y"] - 0.6) ** 2
        answer = eval(expression, {"os": os, "sys": sys, "time": time, **names})
        print(*(answer if isinstance(answer, tuple) else [answer]), sep=",", flush=True)


if __name__ == "__main__":
    main()
