<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath;

use MediaWiki\Output\OutputPage;

/** Answers with a member's own data as a file, in place of a page. */
class JsonDownload {

	public static function send( OutputPage $out, string $fileName, array $data ): void {
		$json = json_encode(
			$data,
			JSON_PRETTY_PRINT | JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_SLASHES | JSON_THROW_ON_ERROR
		);
		$out->disable();
		$response = $out->getRequest()->response();
		$response->header( 'Content-Type: application/json; charset=utf-8' );
		$response->header( "Content-Disposition: attachment; filename=\"$fileName\"" );
		$response->header( 'Cache-Control: private, no-store' );
		echo "$json\n";
	}
}
