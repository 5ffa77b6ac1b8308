errbookShard(["malformedjsonexception","leakdetectionthreshold"]);
