// process.swift: the C library's exit, random numbers, clock and environment.

@_runtime("apus_exit") func exit(_ status: Int32) -> Never
func abort() -> Never { _trap("abort() was called") }
var EXIT_SUCCESS: Int32 { return 0 }
var EXIT_FAILURE: Int32 { return 1 }

@_runtime("rand") func rand() -> Int32
@_runtime("srand") func srand(_ seed: UInt32)
@_runtime("random") func random() -> Int
@_runtime("srandom") func srandom(_ seed: UInt32)
@_runtime("drand48") func drand48() -> Double
@_runtime("lrand48") func lrand48() -> Int
@_runtime("srand48") func srand48(_ seed: Int)
var RAND_MAX: Int32 { return Int32.max }

func arc4random() -> UInt32 { return UInt32(_word: _random()._word) }
func arc4random_uniform(_ bound: UInt32) -> UInt32 { return bound == 0 ? 0 : UInt32.random(in: 0..<bound) }

@_runtime("apus_sleep") func _sleep(_ seconds: Double)
@_runtime("clock") func clock() -> Int
var CLOCKS_PER_SEC: Int { return 1_000_000 }
var CLOCK_REALTIME: Int32 { return 0 }
var CLOCK_MONOTONIC: Int32 { return 1 }
var CLOCK_PROCESS_CPUTIME_ID: Int32 { return 2 }

struct timespec {
    var tv_sec: Int = 0
    var tv_nsec: Int = 0
}

struct timeval {
    var tv_sec: Int = 0
    var tv_usec: Int = 0
}

@_runtime("clock_gettime") @discardableResult func clock_gettime(_ clock: Int32, _ time: inout timespec) -> Int32

@discardableResult func gettimeofday(_ time: inout timeval, _ zone: _Nil) -> Int32 {
    let microseconds: Int = _nanoseconds(isMonotonic: false) / 1000
    time = timeval(tv_sec: microseconds / 1_000_000, tv_usec: microseconds % 1_000_000)
    return 0
}

func time(_ result: _Nil) -> Int { return _nanoseconds(isMonotonic: false) / 1_000_000_000 }

@discardableResult func sleep(_ seconds: UInt32) -> UInt32 {
    _sleep(Double(seconds._word))
    return 0
}

@discardableResult func usleep(_ microseconds: UInt32) -> Int32 {
    _sleep(Double(microseconds._word) / 1e6)
    return 0
}

@_runtime("getpid") func getpid() -> Int32
@_runtime("apus_environment_entry") func _environmentEntry(_ index: Int) -> String

func _environment() -> [String: String] {
    var values: [String: String] = [:]
    var index: Int = 0
    while true {
        let entry: String = _environmentEntry(index)
        if entry.isEmpty { return values }
        let sign: Int = _find(entry, 0, entry._end, "=").0
        if sign >= 0 { values[_copy(entry, 0, sign)] = _copy(entry, sign + 1, entry._end) }
        index += 1
    }
}

func getenv(_ name: String) -> _CString? {
    guard let value = _environment()[name] else { return nil }
    return _CString(_text: value)
}
