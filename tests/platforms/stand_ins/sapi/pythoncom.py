from comtypes.client import posted


def PumpWaitingMessages():
    while posted:
        posted.pop(0)()
