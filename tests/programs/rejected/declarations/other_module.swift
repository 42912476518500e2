// Only the standard modules can be imported.
import XCTest // unsupported: the module 'XCTest'
