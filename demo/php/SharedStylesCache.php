<?php

declare( strict_types=1 );

use Wikimedia\ObjectCache\APCUBagOStuff;

/**
 * Compiling a skin's styles and minifying its scripts takes a second or more, so wikis share the results in files.
 * Their keys are digests of what was compiled.
 */
class SharedStylesCache extends APCUBagOStuff {

	private readonly string $folder;

	public function __construct( array $params ) {
		parent::__construct( $params );
		$this->folder = $params['folder'];
	}

	/** @inheritDoc */
	protected function doGet( $key, $flags = 0, &$casToken = null ): mixed {
		$value = parent::doGet( $key, $flags, $casToken );
		$file = $value === false ? $this->fileOf( $key ) : null;
		if ( $file && is_file( $file ) ) {
			$value = json_decode( file_get_contents( $file ), true );
			parent::doSet( $key, $value );
		}
		return $value;
	}

	/** @inheritDoc */
	protected function doSet( $key, $value, $exptime = 0, $flags = 0 ): bool {
		$file = $this->fileOf( $key );
		if ( $file && wfMkdirParents( $this->folder ) ) {
			$draft = tempnam( $this->folder, 'draft' );
			file_put_contents( $draft, json_encode( $value, JSON_THROW_ON_ERROR ) );
			rename( $draft, $file );
		}
		return parent::doSet( $key, $value, $exptime, $flags );
	}

	private function fileOf( string $key ): ?string {
		$shared = preg_match( '/^global:resourceloader-(less|mapped|filter):/', $key );
		return $shared ? "$this->folder/" . md5( $key ) : null;
	}
}
