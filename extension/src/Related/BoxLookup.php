<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Related;

use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Permissions\Authority;
use MediaWiki\Title\Title;
use MediaWiki\User\Options\UserOptionsLookup;

/** A page's box under the admin's settings and the reader's preferences. */
class BoxLookup {

	public const HIDE_PREFERENCE = 'footpath-hide';
	public const LENGTH_PREFERENCE = 'footpath-length';

	public function __construct(
		private readonly Settings $settings,
		private readonly Tables $tables,
		private readonly ListLookup $lists,
		private readonly BoxComposer $composer,
		private readonly UserOptionsLookup $preferences
	) {
	}

	/** @return Entry[] */
	public function entries( Authority $reader, Title $page, Choices $choices, ?int $length = null ): array {
		if ( !$this->isOffered( $reader, $page ) ) {
			return [];
		}
		$length ??= $this->lengthFor( $reader );
		$list = $this->lists->forView( $page->getId() );
		return $this->composer->compose( $reader, $page->getId(), $list, $choices, $length );
	}

	/** @return int When the box last changed, or 0 */
	public function changed( Authority $reader, Title $page ): int {
		return $this->isOffered( $reader, $page ) ? $this->lists->forView( $page->getId() )->changed : 0;
	}

	public function isHiddenBy( Authority $reader ): bool {
		return $this->preferences->getBoolOption( $reader->getUser(), self::HIDE_PREFERENCE );
	}

	public function lengthFor( Authority $reader ): int {
		$length = $this->preferences->getIntOption( $reader->getUser(), self::LENGTH_PREFERENCE );
		return max( 1, min( BoxComposer::MAX_LENGTH, $length ) );
	}

	public function isOffered( Authority $reader, Title $page ): bool {
		return $this->settings->related
			&& $this->settings->suggestsIn( $page->getNamespace() )
			&& $this->settings->showsTo( $reader )
			&& $page->exists()
			&& $this->tables->exist();
	}
}
