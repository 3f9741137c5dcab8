from Foundation import NSObject

stoppers = []


class PyObjCAppHelperRunLoopStopper(NSObject):
    def init(self):
        self.shouldStop = False
        return self

    def shouldRun(self):
        return not self.shouldStop

    @staticmethod
    def addRunLoopStopper_toRunLoop_(stopper, loop):
        stoppers.append(stopper)

    @staticmethod
    def removeRunLoopStopperFromRunLoop_(loop):
        stoppers.pop()


def stopEventLoop():
    for stopper in stoppers:
        stopper.stop()
