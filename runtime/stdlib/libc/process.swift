// process.swift: the C library's exit, random numbers, clock and standard streams.

typealias CInt = Int32
typealias CChar = Int8
typealias time_t = Int

@_runtime("apus_exit") func exit(_ status: Int32) -> Never
func abort() -> Never { _trap("abort() was called") }
var EXIT_SUCCESS: Int32 { return 0 }
var EXIT_FAILURE: Int32 { return 1 }

@_runtime("rand") func rand() -> Int32
@_runtime("srand") func srand(_ seed: UInt32)
@_runtime("random") func random() -> Int
@_runtime("srandom") func srandom(_ seed: UInt32)
@_runtime("drand48") func drand48() -> Double
@_runtime("srand48") func srand48(_ seed: Int)
var RAND_MAX: Int32 { return Int32.max }

func arc4random() -> UInt32 { return UInt32(_word: _random()._word) }
func arc4random_uniform(_ bound: UInt32) -> UInt32 { return bound == 0 ? 0 : UInt32.random(in: 0..<bound) }

@_runtime("apus_clock_nanoseconds") func _nanoseconds(isMonotonic: Bool) -> Int
@_runtime("apus_sleep") func _sleep(_ seconds: Double)
@_runtime("clock") func clock() -> Int
var CLOCKS_PER_SEC: Int { return 1_000_000 }

func time(_ result: _Nil) -> Int { return _nanoseconds(isMonotonic: false) / 1_000_000_000 }

@discardableResult func sleep(_ seconds: UInt32) -> UInt32 {
    _sleep(Double(seconds._word))
    return 0
}

@discardableResult func usleep(_ microseconds: UInt32) -> Int32 {
    _sleep(Double(microseconds._word) / 1e6)
    return 0
}

@_runtime("apus_output_error") func _printError(_ text: String)
@_runtime("apus_output_flush") func _flush()

struct _Stream {
    let _isError: Bool

    func _write(_ text: String) {
        if _isError {
            _printError(text)
        } else {
            _printText(text)
        }
    }
}

var stdout: _Stream { return _Stream(_isError: false) }
var stderr: _Stream { return _Stream(_isError: true) }

@discardableResult func fputs(_ text: String, _ stream: _Stream) -> Int32 {
    stream._write(text)
    return 1
}

@discardableResult func puts(_ text: String) -> Int32 { return fputs(text + "\n", stdout) }

@discardableResult func fflush(_ stream: _Stream?) -> Int32 {
    _flush()
    return 0
}
