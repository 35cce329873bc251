title: Neap & Spring handbook
description: The back office of a fictional maker of tide gauges and wave buoys, and the example map of Fingerpost.
lang: en
