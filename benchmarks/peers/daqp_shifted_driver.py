"""DAQP, starting each step of a closed loop from the last step's working set moved on by a stage."""

import daqp_driver


class Driver(daqp_driver.Driver):
    def working_set(self):
        return self.shifted_set()
