"""As much of Foundation as Apple's reference gives for a run loop and its timers."""

import time

NSDefaultRunLoopMode = "default"
# What the run loop has to do, each with the time at which it is due.
pending = []


def after(seconds, act):
    pending.append(entry := (time.monotonic() + seconds, act))
    return entry


class NSObject:
    @classmethod
    def alloc(cls):
        """PyObjC doesn't call __init__ for it."""
        return cls.__new__(cls)

    def init(self):
        return self


class NSURL:
    fileURLWithPath_ = staticmethod(str)


class NSDate:
    dateWithTimeIntervalSinceNow_ = staticmethod(lambda seconds: None)


class NSTimer:
    @staticmethod
    def scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_(seconds, target, selector, *_):
        after(seconds, lambda: getattr(target, selector.replace(":", "_"))(None))


class NSRunLoop:
    @classmethod
    def currentRunLoop(cls):
        return cls

    @staticmethod
    def limitDateForMode_(mode):
        return None

    @staticmethod
    def runMode_beforeDate_(mode, date):
        time.sleep(0.002)
        for entry in [each for each in pending if each[0] <= time.monotonic()][:1]:
            pending.remove(entry)
            entry[1]()
        return True
