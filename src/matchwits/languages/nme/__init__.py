"""The few statements of NME (NeedMoreEasy) that its Nim tutorial uses."""
