"""The one harness for a pupil's Python: Run and Check in the workshop, and `matchwits examine`.

The pupil's code can do whatever its process can. So only a browser's worker (`matchwits._pupil`)
imports this package, and the examiner starts child.py as a process of its own. It imports nothing
else of ours, so that the child starts quickly, and it leaves all wording to its callers.
"""
